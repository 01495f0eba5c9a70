import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const read = (path) => readFileSync(fileURLToPath(import.meta.resolve(`three/addons/libs/${path}`)));

/**
 * The Basis transcoder writes its bindings as text and runs them, which the content security policy forbids. These do the
 * same as closures: the first calls from JavaScript into WebAssembly, and the second calls back.
 */
const WITHOUT_EVAL = [
  [
    "newFunc(Function,args)(...closureArgs)",
    `function (...given) {
      const cleanUps = needsDestructorStack ? [] : null;
      const types = argTypes.slice(isClassMethodFunc ? 1 : 2);
      const values = isClassMethodFunc ? [this, ...given] : given;
      const wired = types.map((type, i) => type.toWireType(cleanUps, values[i]));
      const result = cppInvokerFunc(cppTargetFunc, ...wired);
      if (cleanUps) runDestructors(cleanUps);
      else types.forEach((type, i) => type.destructorFunction?.(wired[i]));
      return returns ? argTypes[0].fromWireType(result) : undefined;
    }`,
  ],
  [
    "newFunc(Function,params)(...args)",
    `function (target, method, cleanUps, pointer) {
      const values = types.map((type) => type.readValueFromPointer((pointer += type.argPackAdvance) - type.argPackAdvance));
      const result = kind === 1 ? new method(...values) : method.apply(target, values);
      return retType.isVoid ? undefined : emval_returnValue(retType, cleanUps, result);
    }`,
  ],
];

const DECODERS = {
  "virtual:draco": {
    script: "draco/gltf/draco_wasm_wrapper.js",
    binary: "draco/gltf/draco_decoder.wasm",
    factory: "DracoDecoderModule",
    changes: [],
  },
  "virtual:basis": {
    script: "basis/basis_transcoder.js",
    binary: "basis/basis_transcoder.wasm",
    factory: "BASIS",
    changes: WITHOUT_EVAL,
  },
};

function moduleOf({ script, binary, factory, changes }) {
  let code = read(script).toString();
  for (const [before, after] of changes) {
    if (!code.includes(before)) throw new Error(`three's ${script} no longer has ${before}.`);
    code = code.replace(before, () => after);
  }
  // With Node's names hidden, it runs the same way in a test as in a worker.
  return `let process, require, module, exports, define;
    ${code}
    const bytes = () => Uint8Array.from(atob("${read(binary).toString("base64")}"), (letter) => letter.charCodeAt(0));
    export default () => ${factory}({ wasmBinary: bytes() });`;
}

/** Makes each of three's decoders one module with its WebAssembly inside, which is loaded like any other script of ours. */
export const decoders = () => ({
  name: "decoders",
  resolveId: (id) => (Object.hasOwn(DECODERS, id) ? `\0${id}` : undefined),
  load: (id) =>
    id.startsWith("\0") && Object.hasOwn(DECODERS, id.slice(1)) ? moduleOf(DECODERS[id.slice(1)]) : undefined,
});
