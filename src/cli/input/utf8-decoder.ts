import { StringDecoder } from "node:string_decoder";

/** A `StringDecoder` that records whether it has replaced invalid bytes by U+FFFD. */
export class Utf8Decoder extends StringDecoder {
  hasInvalidBytes = false;
  /** The end of the previous buffer, where a correctly encoded U+FFFD may start. */
  private previousBytes = Buffer.alloc(0);

  override write(buffer: Buffer): string {
    const text = super.write(buffer);
    this.hasInvalidBytes ||=
      text.includes("\uFFFD") && !Buffer.concat([this.previousBytes, buffer]).includes("\uFFFD");
    this.previousBytes = Buffer.from(buffer.subarray(-2));
    return text;
  }
}
