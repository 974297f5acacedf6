// The parts of WebAssembly's binary format that the build scripts read and write.
const HEADER_LENGTH = 8;

export const encodeLeb128 = (value) => (value < 128 ? [value] : [(value & 127) | 128, ...encodeLeb128(value >> 7)]);
export const encodeVector = (bytes) => [...encodeLeb128(bytes.length), ...bytes];

export class WasmReader {
  offset = HEADER_LENGTH;

  constructor(bytes) {
    this.bytes = bytes;
  }

  readLeb128() {
    for (let value = 0, scale = 1; ; scale *= 128) {
      value += (this.bytes[this.offset] & 127) * scale;
      if (this.bytes[this.offset++] < 128) return value;
    }
  }

  readVector() {
    const length = this.readLeb128();
    return this.bytes.subarray(this.offset, (this.offset += length));
  }

  /** Advances to the length of the section with this `id`. */
  seekSection(id) {
    while (this.bytes[this.offset++] !== id) this.readVector();
  }
}
