import type { Rule, Scope, SourceCode } from "eslint";

/** Whether code other than the function's own identifiers can read the variable. */
function canEscape(variable: Scope.Variable): boolean {
  const { scope, defs, references } = variable;
  const usesArguments = Boolean(scope.set.get("arguments")?.references.length);
  const isExported = (node: object): boolean =>
    (node as Rule.Node).parent!.type.startsWith("Export");
  return (
    scope.type === "global" ||
    defs.some((def) => def.type === "Parameter" && usesArguments && !scope.isStrict) ||
    defs.some((def) => def.type === "Variable" && def.parent.kind.endsWith("using")) ||
    defs.some((def) => isExported(def.type === "Variable" ? def.parent : def.node)) ||
    references.some((reference) => isExported(reference.identifier)) ||
    references.some((reference) => reference.isRead() && !isLocalReference(reference))
  );
}

function isLocalReference({ from, resolved }: Scope.Reference): boolean {
  return from.variableScope === resolved?.scope.variableScope;
}

/**
 * By identifier: the references to variables whose reads are all visible in their own function.
 * A variable that is never read is left to `no-unused-vars`.
 */
export function collectLocalReferences({ scopeManager }: SourceCode): Map<object, Scope.Reference> {
  const references = scopeManager.scopes
    .filter((scope) => !scope.through.some(({ identifier }) => identifier.name === "eval"))
    .flatMap((scope) => scope.variables)
    .filter((variable) => variable.references.some((reference) => reference.isRead()))
    .filter((variable) => !canEscape(variable))
    .flatMap((variable) => variable.references.filter(isLocalReference));
  return new Map(references.map((reference) => [reference.identifier, reference]));
}
