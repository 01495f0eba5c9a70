let hasWebGL: boolean | undefined;

export function canDraw(): boolean {
  if (hasWebGL !== undefined) return hasWebGL;
  const context = document.createElement("canvas").getContext("webgl2");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return (hasWebGL = context !== null);
}
