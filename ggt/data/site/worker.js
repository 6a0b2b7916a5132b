// Starts Python, and carries messages between the page and ggt/widgets/browser.py.

const LIBRARY = new URL("library.zip", location).href;
const fail = (error) => postMessage(JSON.stringify({ state: "failed", reason: String(error?.message ?? error) }));

async function fetched(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${new URL(address).pathname}: ${response.status}`);
  return response;
}

// Pyodide would wait for ever on a file that is missing or cut short, and it trusts the host to
// know the types of .wasm and .mjs, which some do not.
const instantiate = WebAssembly.instantiateStreaming;
WebAssembly.instantiateStreaming = async (response, imports) => {
  try {
    return await instantiate(new Response((await response).body, { headers: { "Content-Type": "application/wasm" } }), imports);
  } catch (error) {
    fail(error);
    throw error;
  }
};

/** A bundle is gzipped: a line of JSON that gives each file's path and size, and then the files. */
async function bundle(address) {
  const stream = (await fetched(address)).body.pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return Object.entries(sizes).map(([path, size]) => [path, bytes.subarray(at, (at += size))]);
}

async function start({ python, cells }) {
  const whole = (address) => new URL(address, new URL("..", location)).href;
  // Pyodide asks for its standard library by address. Ours comes gzipped whole, which is smaller.
  const [ask, library] = [fetch, bundle(whole(python.library))];
  library.catch(fail);
  self.fetch = async (address) => (String(address) === LIBRARY ? new Response((await library)[0][1]) : ask(address));
  const boot = async () => {
    const modules = ["loader.js", "runtime.js"].map((it) => import(whole(python.folder + it)));
    const [{ loadPyodide }, runtime] = await Promise.all(modules);
    return loadPyodide({ indexURL: whole(python.folder), stdLibURL: LIBRARY, createPyodideModule: runtime.default });
  };
  const drawn = cells.filter((cell) => cell.drawings);
  const [pyodide, bundles] = await Promise.all([
    boot(),
    Promise.all(python.bundles.map(whole).map(bundle)),
    ...drawn.map(async (cell) => (cell.drawings = await (await fetched(whole(cell.drawings))).text())),
  ]);
  for (const [path, content] of bundles.flat()) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content, { canOwn: true });
  }
  const page = pyodide.pyimport("ggt.widgets.browser").Page((text) => postMessage(text));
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
