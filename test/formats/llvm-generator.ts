// Generates modules that LLVM 22 parses, together with their graphs. The text is first built in
// LLVM's canonical layout, and then reformatted in ways that do not change its tokens.

/** A block name as it is written, and as the reader must return it. */
const QUOTED_NAMES = [
  ['"a b;"', "a b;"],
  ['"\\FE"', '"\\FE"'],
  ['"\\ff"', '"\\FF"'],
  ['"\\5CFE"', "\\FE"],
  ['"\\22\\5CFE\\22"', '"\\22\\5CFE\\22"'],
  ['"7"', '"7"'],
  ['"gr\\C3\\B6ße"', "größe"],
  ['"/* }"', "/* }"],
];
const NAMES = ["ret", "label", "define", "x.br", "-1a", "$y", "if.then", "unwind", "add"];
const BLOCK_NAMES = [...QUOTED_NAMES, ...NAMES.map((name) => [name, name])];

const VALUE_INSTRUCTIONS = [
  "add i32 1, 2",
  "alloca i32",
  "call i32 @value()",
  'tail call fastcc noundef i32 (...) @value() [ "bundle"(label %ENTRY) ]',
  "call void ()* @value()",
  "call { i32, i8 } @value() #0",
  "atomicrmw volatile add ptr @ret, i32 1 seq_cst",
  "load i8, ptr getelementptr inbounds nuw (i8, ptr @ret, i64 1), !br !0",
  "getelementptr inbounds i8, ptr @ret, i64 1",
  "select i1 true, label %ENTRY, label %ENTRY",
  "fadd double 1.0e+00, 0x3FF0000000000000",
];
const VOID_INSTRUCTIONS = [
  "call void @void()",
  "notail call void (ptr) @void(ptr captures(address, ret: provenance) null)",
  "call void @void(float nofpclass(sub) 0.0) memory(argmem: read)",
  "call void @void(ptr captures(ret : address) null)",
  'call void asm "br label %x;\ndefine void @no() {\n", ""()',
  "store i64 ptrtoint (ptr @ret to i64), ptr @ret",
  "fence seq_cst",
];
/** Each `TARGET` is a successor, and each `HANDLER` a handler. */
const TERMINATORS = [
  "br label TARGET",
  "br label TARGET, !br !0",
  "br i1 %c, label TARGET, label TARGET",
  "br i1 trunc (i64 ptrtoint (ptr @ret to i64) to i1), label TARGET, label TARGET",
  "ret i32 0",
  "ret i32 add nsw (i32 ptrtoint (ptr @ret to i32), i32 1)",
  "unreachable",
  "resume { i32 } { i32 1 }",
  "switch i32 0, label TARGET [\n    i32 1, label TARGET\n    i32 -2, label TARGET\n  ]",
  "indirectbr ptr null, []",
  "indirectbr ptr null, [label TARGET]",
  'invoke void @void() "a"="b" [ "bundle"(label %ENTRY) ]\n          to label TARGET unwind label HANDLER',
  "RESULT invoke i32 @value()\n          to label TARGET unwind label HANDLER",
  'callbr void asm "", "!i"()\n          to label TARGET [label TARGET]',
  "RESULT catchswitch within none [label TARGET] unwind label HANDLER",
  "cleanupret from undef unwind label TARGET",
  "cleanupret from undef unwind to caller",
  "catchret from undef to label TARGET",
];
const ENTITIES = [
  "@gID = global [2 x ptr] [ptr @ret, ptr @void]",
  '@gID = constant [22 x i8] c"\ndefine void @no() {\n;"',
  '@"g;ID" = global i8 0, section "/*"',
  "%tID = type { i32, ptr }",
  "$cID = comdat any",
  "!1ID = distinct !{!0, !0}",
  '!1ID = !DIFile(filename: "define", directory: "")',
  "declare void @dID(ptr captures(ret: address)) nounwind",
  'module asm "\n@a = b"',
];
const PRELUDE = `@ret = global i32 0
declare void @void()
declare i32 @value()
%0 = type { i8 }
%"a, b" = type { i8 }
attributes #0 = { nounwind "a"="b" }
!0 = !{}
`;
/** Parameters after `i1 %c`, with the first slot number of the body. */
const PARAMETERS = [
  ["", 0],
  [", i32 noundef %0, ptr %p", 1],
  [", i32, %0, ...", 2],
  [", { i8, %0, i8 } %s", 0],
  [', ptr byval(%"a, b") %0, ptr byval([2 x %0]) %q', 1],
  [', ptr byval(%"a, b") %0', 1],
  [", i8 %3, ptr byval(%0) %4", 5],
] as const;
const HEADER_SUFFIXES = [
  "",
  "",
  " #0",
  " !br !{!0}",
  " prefix { i32 } { i32 1 }",
  " prologue {} {}",
];
const SEPARATORS = [
  " ",
  "\n",
  "\n  ",
  "\t",
  ' ; br label %x "\n',
  " ; /*\n",
  " /* ret void */ ",
  ' /* " ; **/\ndefine void @no() {\n  ret void\n}\n*/\n',
];

/** `random` returns an integer below its argument. */
export function generateModule(random: (bound: number) => number) {
  const choose = (items) => items[random(items.length)];
  const repeat = (maxCount, create) => Array.from({ length: random(maxCount + 1) }, create);
  let nextId = 0;

  function generateFunction(name) {
    const [parameters, firstSlotNumber] = choose(PARAMETERS);
    let nextSlotNumber = firstSlotNumber;
    const generateResult = () => {
      if (random(10) < 3) return `%v${nextId++} = `;
      const slotNumber = nextSlotNumber++;
      return choose([`%${slotNumber} = `, `%${slotNumber} = `, "", '%"" = ']);
    };
    const unusedNames = [...BLOCK_NAMES];
    const blocks = Array.from({ length: 1 + random(6) }, () => {
      const isNamed = random(10) < 4;
      const [source, blockName] = isNamed
        ? unusedNames.splice(random(unusedNames.length), 1)[0]
        : [choose(["", "", "", "0"]) + nextSlotNumber, String(nextSlotNumber++)];
      const label = isNamed || random(10) < 6 ? `${source}:  ; preds\n` : choose(["", "", '"":\n']);
      const instructions = repeat(3, () =>
        random(10) < 5 ? generateResult() + choose(VALUE_INSTRUCTIONS) : choose(VOID_INSTRUCTIONS),
      );
      const terminator = choose(TERMINATORS.slice(0, choose([5, TERMINATORS.length])));
      instructions.push(terminator.replace("RESULT ", generateResult));
      return { source, blockName, text: `${label}  ${instructions.join("\n  ")}\n` };
    });

    const outline = {};
    const body = blocks.map(({ blockName, text }) => {
      outline[blockName] = [];
      return text
        .replaceAll("ENTRY", () => blocks[0].source)
        .replace(/TARGET|HANDLER/g, (kind) => {
          const target = choose(blocks);
          outline[blockName].push((kind === "HANDLER" ? "!" : "") + target.blockName);
          return `%${target.source}`;
        });
    });
    const header = `define i32 @${choose([name, `"${name}"`])}(i1 %c${parameters})${choose(HEADER_SUFFIXES)}`;
    return { name, outline, text: `${header} {\n${body.join("\n")}}\n` };
  }

  const generateEntities = () =>
    repeat(4, () => `${choose(ENTITIES).replace("ID", nextId++)}\n`).join("");
  const functions = ["f", "g", "h"].map(generateFunction);
  const canonicalText =
    PRELUDE + functions.map(({ text }) => generateEntities() + text).join("") + generateEntities();

  const mutationPercent = choose([0, 2, 10, 100]);
  const text = canonicalText.replace(/"[^"]*"|;.*\n|\s+/g, (match, offset) => {
    if (match.trim() !== "" || random(100) >= mutationPercent) return match;
    // LLVM needs no space after a number or an integer type.
    const isOptional =
      /(?:[ %#!]\d| i32)$/.test(canonicalText.slice(offset - 4, offset)) &&
      /^(?:br|ret|call) /.test(canonicalText.slice(offset + match.length));
    return isOptional ? choose(["", " "]) : choose(SEPARATORS);
  });
  return { text, functions: functions.map(({ name, outline }) => [name, outline]) };
}
