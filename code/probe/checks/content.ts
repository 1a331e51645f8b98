import { fieldsOf, isText } from "../outcome.ts";

export function isResourceContents(value: unknown): boolean {
  const { uri, text, blob } = fieldsOf(value);
  return isText(uri) && (isText(text) || isBase64(blob));
}

export function isContentBlock(value: unknown): boolean {
  const { type, text, data, mimeType, uri, name, resource } = fieldsOf(value);
  if (type === "text") return isText(text);
  if (type === "image" || type === "audio") return isBase64(data) && isText(mimeType);
  if (type === "resource_link") return isText(uri) && isText(name);
  return type === "resource" && isResourceContents(resource);
}

function isBase64(value: unknown): boolean {
  return isText(value) && !/[^A-Za-z0-9+/=\s]/.test(value);
}
