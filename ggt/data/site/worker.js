// Starts Python, and carries messages between the page and ggt/hosts/site/browser.py.

const whole = (address) => new URL(address, new URL("..", location)).href;
const fail = (error) => postMessage(JSON.stringify({ state: "failed", reason: String(error?.message ?? error) }));
const ask = fetch;

async function fetched(address) {
  const response = await ask(whole(address));
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** Large files come gzipped, since a host may neither compress them nor know their types. */
async function unzipped(address, type = "application/octet-stream") {
  const stream = (await fetched(address)).body.pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** A bundle is a line of JSON that gives each file's path and size, and then the files. */
async function bundle(address) {
  const bytes = new Uint8Array(await (await unzipped(address)).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.entries(sizes).map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

async function boot({ folder, wasm, library }) {
  // Pyodide asks for these two by address, and would wait for ever on one that fails.
  const program = unzipped(wasm, "application/wasm").then(WebAssembly.compileStreaming);
  const modules = unzipped(library).then((response) => response.arrayBuffer());
  WebAssembly.instantiateStreaming = async (_response, imports) => (
    { module: await program, instance: await WebAssembly.instantiate(await program, imports) }
  );
  self.fetch = async (address) => new Response(String(address).endsWith(".zip") ? await modules : "");
  const load = async () => {
    const [loader, runtime] = await Promise.all(["loader.js", "runtime.js"].map((it) => import(whole(folder + it))));
    const lockFileContents = (await fetched(`${folder}pyodide-lock.json`)).text();
    return loader.loadPyodide({ indexURL: whole(folder), lockFileContents, createPyodideModule: runtime.default });
  };
  return (await Promise.all([load(), program, modules]))[0];
}

async function start({ python, cells }) {
  const drawn = cells.filter((cell) => cell.drawings);
  const [pyodide, bundles] = await Promise.all([
    boot(python),
    Promise.all(python.bundles.map(bundle)),
    ...drawn.map(async (cell) => (cell.drawings = await (await fetched(cell.drawings)).text())),
  ]);
  for (const [path, content] of bundles.flat()) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content, { canOwn: true });
  }
  const page = pyodide.pyimport("ggt.hosts.site.browser").BrowserPage((text) => postMessage(text));
  const bytes = pyodide.runPython("lambda files: [file.to_bytes() for file in files]");
  return (message, files) => page.receive(JSON.stringify(message), ...(files ? [bytes(files)] : []));
}

let started;
onmessage = async ({ data: { files, ...message } }) => {
  try {
    (await (started ??= start(message)))(message, files);
    postMessage(JSON.stringify({ state: "live" }));
  } catch (error) {
    fail(error);
  }
};
