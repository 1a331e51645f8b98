/** Text as the workbook handles it: with no BOM, and with LF line ends. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}
