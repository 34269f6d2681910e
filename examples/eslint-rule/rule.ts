import { Cfg, loops, preorder } from "blockflow";
import type { Rule } from "eslint";

type Segment = Rule.CodePathSegment;

/** A call can lie in several segments, since ESLint copies a `finally` block for each incoming path. */
interface HookCall {
  node: Rule.Node;
  name: string;
  segments: Set<Segment>;
}

/** Whether the function can return without running the call. Paths that throw do not count. */
function canSkipCall(
  cfg: Cfg<Segment>,
  returnSegments: Segment[],
  { segments }: HookCall,
): boolean {
  const beforeCall = preorder(cfg.filterEdges((from) => !segments.has(from)));
  return beforeCall.some((segment) => !segments.has(segment) && returnSegments.includes(segment));
}

/** Reports each call of a hook (`useSomething`) that does not run exactly once in its function. */
export const hooksRunOnce: Rule.RuleModule = {
  meta: {
    type: "problem",
    schema: [],
    messages: {
      inLoop: "{{name}} is called in a loop.",
      conditional: "{{name}} is not called on every path.",
    },
  },

  create(context) {
    // The enclosing functions of the current node, innermost first.
    const functionStack: { segments: Set<Segment>; calls: HookCall[] }[] = [];

    return {
      onCodePathStart: () => void functionStack.unshift({ segments: new Set(), calls: [] }),
      onCodePathSegmentStart: (segment) => void functionStack[0].segments.add(segment),
      onCodePathSegmentEnd: (segment) => void functionStack[0].segments.delete(segment),

      "CallExpression:exit"(node) {
        if (node.callee.type !== "Identifier" || !/^use[A-Z]/.test(node.callee.name)) return;
        functionStack[0].calls.push({
          node,
          name: node.callee.name,
          segments: new Set(functionStack[0].segments),
        });
      },

      onCodePathEnd({ initialSegment, returnedSegments }) {
        const { calls } = functionStack.shift()!;
        if (calls.length === 0) return;

        // ESLint's own segment objects are the blocks.
        const cfg = Cfg.from({ entry: initialSegment, successors: (from) => from.nextSegments });
        const forest = loops(cfg);
        for (const call of calls) {
          const { node, name, segments } = call;
          if ([...segments].some((segment) => forest.depth(segment) > 0)) {
            context.report({ node, messageId: "inLoop", data: { name } });
          } else if (canSkipCall(cfg, returnedSegments, call)) {
            context.report({ node, messageId: "conditional", data: { name } });
          }
        }
      },
    };
  },
};
