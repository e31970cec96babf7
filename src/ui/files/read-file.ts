/** Unlike `blob.text()`, this follows a UTF-16 byte-order mark, which Windows programs write. */
export function readText(blob: Blob): Promise<string> {
  return read((reader) => reader.readAsText(blob));
}

export function readDataUrl(blob: Blob): Promise<string> {
  return read((reader) => reader.readAsDataURL(blob));
}

function read(start: (reader: FileReader) => void): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    start(reader);
  });
}
