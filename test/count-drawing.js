/** Runs in the page before its scripts. `drawing` then has the draw calls so far, and what each WebGL context holds. */
export function countDrawing() {
  const methods = globalThis.WebGL2RenderingContext.prototype;
  const holdings = new Map();
  const watch = (name, notice) => {
    const original = methods[name];
    methods[name] = function (...args) {
      const result = original.apply(this, args);
      notice(this, result ?? args[0]);
      return result;
    };
  };
  globalThis.drawing = {
    calls: 0,
    held() {
      const live = [...holdings].filter(([context]) => !context.isContextLost()).map(([, held]) => held);
      const count = (sort) => live.reduce((sum, held) => sum + held[sort].size, 0);
      return { contexts: live.length, buffers: count("Buffer"), textures: count("Texture") };
    },
  };
  for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"])
    watch(name, () => globalThis.drawing.calls++);
  for (const sort of ["Buffer", "Texture"]) {
    watch(`create${sort}`, (context, made) => {
      if (!holdings.has(context)) holdings.set(context, { Buffer: new Set(), Texture: new Set() });
      holdings.get(context)[sort].add(made);
    });
    watch(`delete${sort}`, (context, freed) => holdings.get(context)?.[sort].delete(freed));
  }
}
