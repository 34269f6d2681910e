// The AssemblyScript types that assembly/layout.ts uses, for when TypeScript compiles that file.

declare type i32 = number;
declare type bool = boolean;
