// Starts Python from packs. A pack is gzip of one line of JSON, with each file's path and size, and
// then the files. Python's own zipfile would take longer to unpack them than to import them.

export async function fetchPack(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} gave HTTP status ${response.status}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).bytes();
}

export function unpack(FS, pack) {
  let at = pack.indexOf(10) + 1;
  for (const [path, size] of Object.entries(JSON.parse(new TextDecoder().decode(pack.subarray(0, at))))) {
    FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    FS.writeFile(path, pack.subarray(at, (at += size)), { canOwn: true });
  }
}

// The standard library is in the packs too, compiled, so Pyodide is given an empty zip of it.
export async function startPython(site, names) {
  const packs = Promise.all(names.map((name) => fetchPack(site.packs[name])));
  packs.catch(() => {}); // it is awaited below, which may be later than it fails
  const [pyodide, core] = await Promise.all(["pyodide.js", "pyodide.asm.js"].map((name) => import(site.pyodide + name)));
  const starting = pyodide.loadPyodide({
    createPyodideModule: core.default,
    indexURL: site.pyodide,
    env: { PYTHONPATH: "/lib/python3.14", PYTHONDONTWRITEBYTECODE: "1" },
    fsInit: async (FS) => (await packs).forEach((pack) => unpack(FS, pack)),
  });
  return (await Promise.all([starting, packs]))[0];
}
