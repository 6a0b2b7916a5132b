// Starts Python, and carries messages between the visit's pages and ggt/hosts/site/browser.py.

const whole = (address) => new URL(address, new URL("..", location)).href;
const say = (message) => postMessage(JSON.stringify(message));
const ask = fetch;
const progress = { loaded: 0, total: 0 };

async function fetched(address) {
  const response = await ask(whole(address));
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** The body of a large file, counted as it comes. */
async function counted([address, size]) {
  progress.total += size;
  const counter = new TransformStream({
    transform(chunk, stream) {
      progress.loaded += chunk.length;
      say(progress);
      stream.enqueue(chunk);
    },
  });
  return (await fetched(address)).body.pipeThrough(counter);
}

/** Python itself comes gzipped, since a host may neither compress it nor know its types. */
async function unzipped(packed, type = "application/octet-stream") {
  const stream = (await counted(packed)).pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/** A bundle is a line of JSON that gives each file's path and size, and then the files, all in xz. */
async function unpack(packed) {
  const [pyodide, xz] = await Promise.all([booted, counted(packed).then((body) => new Response(body).arrayBuffer())]);
  const plain = pyodide.runPython("import lzma; lambda xz: lzma.decompress(xz.to_bytes())")(xz);
  const bytes = plain.toJs();
  plain.destroy();
  let at = bytes.indexOf(10) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(bytes.subarray(0, at))))) {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, bytes.subarray(at, (at += size)), { canOwn: true });
  }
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

const unpacked = new Map();
let booted, receive, latest;

/** Fetch whatever a page needs that no earlier one did. */
async function prepare({ python }) {
  booted ??= boot(python);
  for (const packed of python.bundles) if (!unpacked.has(packed[0])) unpacked.set(packed[0], unpack(packed));
  await Promise.all(python.bundles.map(([address]) => unpacked.get(address)));
  const pyodide = await booted;
  if (receive) return;
  const browser = pyodide.pyimport("ggt.hosts.site.browser").BrowserVisit((text) => postMessage(text));
  const bytes = pyodide.runPython("lambda files: [file.to_bytes() for file in files]");
  receive = ({ files, ...message }) => browser.receive(JSON.stringify(message), ...(files ? [bytes(files)] : []));
}

let queue = Promise.resolve();
const early = []; // the reader's things come before Python does
onmessage = ({ data }) => {
  latest = data.visit;
  queue = queue.then(async () => {
    if (data.cells && data.visit === latest) await prepare(data);
    if (data.stored || data.visit === latest) early.push(data);
    if (receive) early.splice(0).forEach(receive);
    say({ done: data.cells ? "page" : "event", visit: data.visit });
  }).catch((error) => say({ reason: String(error?.message ?? error) }));
};
