/**
 * The studio's content security policy. The built page carries it, and the server also sends it, as workers get theirs only
 * that way. Styles may be inline, as the dialogs and the code editor add their own. The decoders of compressed models are
 * WebAssembly. No text is ever run as JavaScript.
 */
export const POLICY = [
  "default-src 'self'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "media-src blob:",
  "connect-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
