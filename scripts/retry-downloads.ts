import type { Plugin, Rolldown } from 'vite';

type Chunks = Record<string, Rolldown.RenderedChunk>;

/** A chunk's address, then the same for each chunk that it needs. */
type Needs = [address: string, ...needs: Needs[]];

const RUNTIME = 'rolldown-runtime';

/** Goes into the chunk that loads with the page. It tries twice by itself, and anew whenever it is called again. */
const LOADER = `
const __chunks = {}, __requests = {}, __failures = {};
const __attempt = (address) => import(address + (__failures[address] ? '?retry=' + __failures[address] : '')).then(
  (chunk) => (__chunks[address] = chunk),
  (error) => { __failures[address] = (__failures[address] ?? 0) + 1; throw error; },
);
const __load = ([address, ...needs]) => (__requests[address] ??= Promise.all(needs.map(__load))
  .then(() => __attempt(address).catch(() => new Promise((wake) => setTimeout(wake, 500)).then(() => __attempt(address))))
  .catch((error) => { delete __requests[address]; throw error; }));
export { __chunks, __load };`;

/**
 * Makes every `import()` of the script build fetch again after a failure.
 *
 * Many browsers remember that an address failed until the page is reloaded, so a retry adds a query string. A static
 * import would still name the address that failed. So a lazy chunk instead reads what it needs from the loader, which
 * has loaded that first. It reads each export once, so no module may reassign one. For the same reason it gets its own
 * copy of the bundler's few helpers.
 */
export function retryDownloads(loaderChunk: string): Plugin {
  return {
    name: 'retry-downloads',
    renderChunk(code, chunk, _, { chunks }) {
      if (chunk.isEntry || chunk.name === RUNTIME) return null;
      const runtime = Object.values(chunks).find(({ name }) => name === RUNTIME);
      const loader = Object.values(chunks).find(({ name }) => name === loaderChunk)!;
      const isLazy = (file: string): boolean => file !== loader.fileName && file !== runtime?.fileName;
      const rewritten = code
        .replace(/^import (?:\{([^}]*)\} from )?"\.\/([^"]+)";$/gm, (statement, names = '', file: string) =>
          file === runtime?.fileName
            ? Object.values(runtime.modules)
                .map((module) => module.code)
                .join('\n')
            : isLazy(file)
              ? `const {${names.replaceAll(' as ', ': ')}} = __chunks["./${file}"];`
              : statement,
        )
        .replace(
          /\bimport\("\.\/([^"]+)"\)/g,
          (_, file: string) => `__load(${JSON.stringify(needsOf(file, chunks, isLazy))})`,
        );
      const unlinked = chunk.imports.find((file) => isLazy(file) && !rewritten.includes(`__chunks["./${file}"]`));
      if (unlinked) this.error(`${chunk.name} imports ${unlinked} in a form that cannot be retried.`);
      if (chunk.name === loaderChunk) return rewritten + LOADER;
      return rewritten === code ? null : `import { __chunks, __load } from "./${loader.fileName}";\n${rewritten}`;
    },
    generateBundle(_, bundle) {
      for (const [file, { name }] of Object.entries(bundle)) if (name === RUNTIME) delete bundle[file];
    },
  };
}

function needsOf(file: string, chunks: Chunks, isLazy: (file: string) => boolean): Needs {
  return [`./${file}`, ...chunks[file]!.imports.filter(isLazy).map((need) => needsOf(need, chunks, isLazy))];
}
