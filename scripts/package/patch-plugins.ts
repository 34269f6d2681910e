// Rolldown plugins that patch source text. Each fails the build when its pattern is absent.
import type { Plugin } from "rolldown";

const TEXT_DECODER_CALL = "new TextDecoder(";

/**
 * The AssemblyScript loader constructs a `TextDecoder` on import, which jsdom lacks. It uses the
 * decoder only for long abort messages, and decodes them itself when the decoder throws.
 */
export const removeTextDecoderPlugin: Plugin = {
  name: "remove-text-decoder",
  transform: {
    filter: { id: /@assemblyscript[\\/]loader/ },
    handler(code, id) {
      if (!code.includes(TEXT_DECODER_CALL)) {
        this.error(`Expected "${TEXT_DECODER_CALL}" in ${id}, found no match.`);
      }
      return code.replace(TEXT_DECODER_CALL, "new Object(");
    },
  },
};

const EXPORT_GETTER =
  /^Object\.defineProperty\(exports, "([\w$]+)", \{[^}]*return ([\w$]+);\s*\}\s*\}\);/gm;

/**
 * Rolldown links chunks through getters. Replaces each with an assignment, unless the exported
 * variable is declared with `let` and so may be reassigned.
 */
export function createInlineExportGettersPlugin(): Plugin {
  let matchCount = 0;
  return {
    name: "inline-export-getters",
    renderChunk: (code) =>
      code.replace(EXPORT_GETTER, (getter, exportName: string, localName: string) => {
        matchCount++;
        const isMutable = code.includes(`\nlet ${localName}`);
        return isMutable ? getter : `exports.${exportName} = ${localName};`;
      }),
    generateBundle() {
      if (matchCount === 0) this.error(`Expected ${EXPORT_GETTER} in a chunk, found no match.`);
    },
  };
}
