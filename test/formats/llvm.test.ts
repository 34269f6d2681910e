import { describe, expect, test } from "vitest";
import { readGraphs, readLlvm } from "../../src/formats/index.js";
import { compilerFiles, captureFormatError, toNamedEdges, readFile } from "./support.js";

const readFirstOutline = (text) => toNamedEdges(readLlvm(text)[0]);

test("names are decoded, and an unlabeled block takes the next slot number", () => {
  expect(readFirstOutline(readFile("test/fixtures/labels.ll"))).toEqual({
    "1": ["loop; head", 'a"b:'],
    "loop; head": ["2", '"7"', '"7"', "plain"],
    'a"b:': ["loop; head"],
    "2": ["3", "3"],
    "3": ["-x.$y"],
    '"7"': ["loop; head"],
    plain: [],
    "-x.$y": [],
  });
});

test.each([
  ["", "0"],
  ["i32 %0, i32 %named, ptr %1, ...", "2"],
  ["i32, %struct.S, { i32, i8 }, ptr byval(%struct.S) align 8", "4"],
  ["<2 x i32> %a, ptr captures(address, ret: provenance) %0", "1"],
])("the entry after the parameters (%s) is %s", (parameters, entry) => {
  expect(readFirstOutline(`define void @f(${parameters}) { ret void }`)).toEqual({ [entry]: [] });
});

test("labels in comments, as LLVM 8 and earlier print them, are computed from the slot numbers", () => {
  const text = `define i32 @f(i1) {
  %2 = alloca i32
  br i1 %0, label %3, label %5

; <label>:3:      ; preds = %1
  %4 = load i32, i32* %2 ; %9 = not a value
  br label %5

; <label>:5:
  ret i32 0
}`;
  expect(readFirstOutline(text)).toEqual({ 1: ["3", "5"], 3: ["5"], 5: [] });
});

test("only a terminator's labels are edges, and those after unwind are handlers", () => {
  const text = `define void @f() prefix { i32 } { i32 1 } personality ptr @br {
ret:
  %br = call i32 @ret(ptr blockaddress(@f, %pad)) memory(argmem: read), !br !{}
  /* br label %ret */
  invoke void asm unwind "br label %ret }", ""() to label %label unwind label %pad
pad:
  %s = catchswitch within none [label %label] unwind to caller
label:
  unreachable
  uselistorder label %label, { 1, 0 }
}`;
  expect(readFirstOutline(text)).toEqual({ ret: ["label", "!pad"], pad: ["label"], label: [] });
});

test.each(compilerFiles.filter((path) => path.endsWith(".ll")))(
  "%s gives the same graphs with non-canonical whitespace",
  (path) => {
    const text = readFile(path);
    expect(readLlvm(text.replaceAll("\n  ", "\n\t").replaceAll("\ndefine ", "\ndefine\t"))).toEqual(
      readLlvm(text),
    );
  },
);

test("a carriage return alone ends a comment, as it does for LLVM", () => {
  const text = readFile("test/fixtures/jumps.O1.ll");
  expect(readLlvm(text.replaceAll("\n", "\r"))).toEqual(readLlvm(text));
});

test("the unwind edge of cleanupret is a successor, and that of catchswitch a handler", () => {
  const text = `define void @f() personality ptr @p {
entry:
  invoke void @g() to label %done unwind label %dispatch
dispatch:
  %s = catchswitch within none [label %done] unwind label %inner
inner:
  %a = cleanuppad within none []
  cleanupret from %a unwind label %outer
outer:
  %b = cleanuppad within none []
  cleanupret from %b unwind to caller
done:
  ret void
}`;
  expect(readFirstOutline(text)).toEqual({
    entry: ["done", "!dispatch"],
    dispatch: ["done", "!inner"],
    inner: ["outer"],
    outer: [],
    done: [],
  });
});

test.each([
  "/* licence */\n",
  `/* ${"long licence ".repeat(50)}*/ /**/\n`,
  '^0 = module: (path: "a.o", hash: (0, 0, 0, 0, 0))\n',
  "*** IR Dump At Start ***\n",
  " Running pass 1 SROAPass on f\n; *** IR Dump After SROAPass on f ***\n",
])("LLVM IR that starts with %j is detected", (prefix) => {
  expect(readGraphs(`${prefix}define void @f() { ret void }`)[0].name).toBe("f");
});

describe("pass logs", () => {
  const DEFINITION = "define void @f() {\nentry:\n  br label %next\n\nnext:\n  ret void\n}\n";
  const SECTIONS = [
    "on f omitted because no change ***\n*** IR Pass VerifierPass on [module] ignored ***\n",
    "on loop %<unnamed loop> in function f ***\n\n; Preheader:\n  %1 = alloca i8\n  br label %2\n",
    "on loop %target in function f ***\n\ntarget:\n  br label %target\n\n; Exit blocks\n",
    "(x86-isel) ***:\n# Machine code for function f: IsSSA\n\nbb.0 (%ir-block.1):\n  RET 0\n",
    "on [module] ***\n@g = global i8 0\n\ndeclare void @h()\n",
    "on [module] ***\n!0 = !{}\n",
  ];

  test.each(["", "; ", "# "])(
    "only whole functions are read after banners with prefix %j",
    (prefix) => {
      const banner = `${prefix}*** IR Dump After SomePass `;
      for (const first of SECTIONS) {
        for (const second of SECTIONS) {
          const log = [first, second, `on f ***\n${DEFINITION}`].map((section) => banner + section);
          expect(readLlvm(log.join("").repeat(2) + banner + first)).toEqual(
            readLlvm(DEFINITION.repeat(2)),
          );
        }
      }
    },
  );

  test.each([
    "a.c:3:5: warning: unused variable [-Wunused]\n    3 | char c = '\"'; {\n1 warning generated.\n",
    "In file included from a.c:1:\n",
    "remark: <unknown>:0:0: loop not vectorized (\n",
  ])("the diagnostic %j is skipped anywhere in a log", (diagnostic) => {
    const section = `; *** IR Dump After SomePass on f ***\n${DEFINITION}`;
    expect(readGraphs(["", section, section, ""].join(diagnostic))).toEqual(
      readLlvm(DEFINITION.repeat(2)),
    );
    expect(captureFormatError(() => readGraphs(diagnostic + DEFINITION))).toMatch(/^1: Expected/);
  });

  test("a diff is an error", () => {
    const log = `${DEFINITION}*** IR Dump After SROAPass on f ***\n entry:\n-  %x = alloca i8\n`;
    expect(captureFormatError(() => readLlvm(log))).toMatch(/^10: .*-print-changed without =diff/);
  });
});

test("ANSI colors change nothing", () => {
  const text = readFile("test/fixtures/flow.O2-g.ll");
  const coloredText = text.replace(/[^\s,]+/g, "\x1b[0;32m$&\x1b[m\x1b[K");
  expect(readGraphs(coloredText)).toEqual(readGraphs(text));
});

test("a module with no definitions has no functions", () => {
  expect(readLlvm("@t = global [2 x i8] [\ni8 1,\ni8 2\n]\ndeclare void @f()\n")).toEqual([]);
});

test.each([
  ["define void @f() {\n  br label %gone\n}", "2: @f has no block %gone to branch to."],
  [
    "define void @f() {\na:\n  call void @g()\nb:\n  ret void\n}",
    "4: Block %a of @f has no terminator.",
  ],
  ["define void @f() {\na:\n  br label %a\na:\n  ret void\n}", "4: @f has two blocks named %a."],
  [
    "\ndefine void @f() {\n  ret void\ndefine void @g() {\n  ret void\n}",
    "2: The body of @f has no closing brace.",
  ],
  [
    "define void @f() {\n  invoke void @g()\n}",
    '2: Too few label operands for "invoke": expected 2, got 0.',
  ],
  [
    "define void @f() {\n\tjump label %a\na:\n  ret void\n}",
    "3: Block %0 of @f has no terminator.",
  ],
  ["define void @f() {\n}", "2: @f has no blocks."],
  ["declare void @f()\n\ndefine void @g(", "3: This function definition has no body."],
  ["declare void @f()\ndeclare void @g(i32", "2: This bracket is not balanced."],
  ['; one\n@s = constant [2 x i8] c"a', "2: Unterminated string."],
  ["declare void @f()\ndefi", '2: Expected LLVM IR, but found "defi".'],
  ["  Dear reader", '1: Expected LLVM IR, but found "Dear reader".'],
  [
    "define void @f() {\n  ret void\n}\n  br label %a\n}",
    '4: Expected LLVM IR, but found "br label %a".',
  ],
  ["\n", "1: The file is empty."],
  ["define void @f() {\n  call void @g()\n}\n", "3: Block %0 of @f has no terminator."],
  [
    "@g = global i8 0\ndefne void @f() {\n  ret void\n}",
    '3: Expected LLVM IR, but found "ret void".',
  ],
  ["!0 = !{}\nsegmentation fault", '2: Expected LLVM IR, but found "segmentation fault".'],
  ["declare void @f()\nopt: error", '2: Expected LLVM IR, but found "opt: error".'],
  ["declare void @f()\n/** a **/", '2: Unterminated comment: expected " */".'],
  [
    'define void @"gr\uFFFDn"() { ret void }',
    '1: The name "gr\uFFFDn" is not UTF-8. Save the file as UTF-8.',
  ],
  [
    "%T = type void ()\ndefine void @f() {\n  call %T @f()\n  br label %1\n  ret void\n}",
    expect.stringMatching(/^3: Cannot number the unlabeled blocks after a call of type %T/),
  ],
])("throws FormatError for %j", (text, message) => {
  expect(captureFormatError(() => readLlvm(text))).toEqual(message);
});

test("the errors for bitcode and UTF-16 name the conversion command", () => {
  const decode = (bytes) => Buffer.from(bytes).toString();
  expect(captureFormatError(() => readGraphs(decode([0x42, 0x43, 0xc0, 0xde, 0x35])))).toMatch(
    /llvm-dis/,
  );
  expect(
    captureFormatError(() => readGraphs(decode(Buffer.from("\uFEFFdefine", "utf16le")))),
  ).toMatch(/iconv -f UTF-16/);
});
