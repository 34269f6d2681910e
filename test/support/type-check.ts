import ts from "typescript";

/** Checks `source` in strict mode, as if it were the module at `fileName`. Lines count from 1. */
export function findTypeErrors(fileName: string, source: string) {
  const options = {
    strict: true,
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.Preserve,
    lib: ["lib.es2022.d.ts"],
    types: [],
  };
  const host = ts.createCompilerHost(options);
  const { readFile } = host;
  host.readFile = (path) => (path === fileName ? source : readFile(path));
  const program = ts.createProgram([fileName], options, host);
  const file = program.getSourceFile(fileName)!;
  return program.getSemanticDiagnostics(file).map(({ start, messageText }) => ({
    line: file.getLineAndCharacterOfPosition(start!).line + 1,
    message: ts.flattenDiagnosticMessageText(messageText, "\n"),
  }));
}
