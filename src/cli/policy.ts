/**
 * The studio's content security policy. The built page carries it, and the server also sends it, as workers get theirs only
 * that way. Styles may be inline, as the dialogs and the code editor add their own.
 */
export const POLICY = [
  "default-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "img-src 'self' data: blob:",
  "media-src blob:",
  "connect-src 'self' data: blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
].join("; ");
