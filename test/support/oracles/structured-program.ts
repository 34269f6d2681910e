// An interpreter of structured programs, written from the documented meaning of each statement.

import type { Statement } from "blockflow";

/** The statement `body[index]`, or the end of `body`. `owner` is the statement that contains it. */
export interface Position {
  body: Statement[];
  index: number;
  owner?: Position;
}

export function getStatement({ body, index }: Position): Statement | undefined {
  return body[index];
}

export function getNextPosition(position: Position): Position {
  return { ...position, index: position.index + 1 };
}

/** Runs from `start` to the next `code` statement. Returns nothing if the program has no meaning. */
export function runToCode(start: Position, initialState?: number): Position | undefined {
  let state = initialState;
  for (let position = start; ;) {
    const statement = getStatement(position);
    if (statement === undefined) {
      if (position.owner === undefined) return undefined;
      const isLoop = getStatement(position.owner)!.kind === "loop";
      position = isLoop ? position.owner : getNextPosition(position.owner);
      continue;
    }
    switch (statement.kind) {
      case "code":
        return position;
      case "branch":
        return undefined;
      case "block":
      case "loop":
        position = { body: statement.body, index: 0, owner: position };
        break;
      case "break":
        position = getNextPosition(findLabel(position, statement.label, ["block", "loop"]));
        break;
      case "continue":
        position = findLabel(position, statement.label, ["loop"]);
        break;
      case "setState":
        state = statement.value;
        position = getNextPosition(position);
        break;
      case "dispatch": {
        const arm = state === undefined ? undefined : statement.arms[state];
        if (arm === undefined || arm.value !== state) return undefined;
        // Each value is for one dispatch, which also keeps a wrong program from running for ever.
        state = undefined;
        position = { body: arm.body, index: 0, owner: position };
      }
    }
  }
}

function findLabel(position: Position, label: number, kinds: string[]): Position {
  for (let { owner } = position; owner !== undefined; owner = owner.owner) {
    const statement = getStatement(owner)!;
    if ("label" in statement && statement.label === label && kinds.includes(statement.kind)) {
      return owner;
    }
  }
  throw new Error(`No enclosing ${kinds.join(" or ")} has the label ${label}.`);
}

/** The `code` statement that runs after the one at `position`, if its block takes `edgeIndex`. */
export function followEdge(position: Position, edgeIndex: number): Position | undefined {
  const next = getNextPosition(position);
  const statement = getStatement(next);
  if (statement?.kind !== "branch") return runToCode(next);
  const arm = statement.arms.find(({ edgeIndices }) => edgeIndices.includes(edgeIndex));
  return arm && runToCode({ body: arm.body, index: 0, owner: next });
}

/** The position of every statement in `body`, at any depth, with its number of enclosing lists. */
export function collectPositions(body: Statement[]): { position: Position; depth: number }[] {
  const positions = body.map((_, index) => ({ position: { body, index } as Position, depth: 0 }));
  for (const { position: owner, depth } of positions) {
    for (const list of getChildLists(getStatement(owner)!)) {
      list.forEach((_, index) => {
        positions.push({ position: { body: list, index, owner }, depth: depth + 1 });
      });
    }
  }
  return positions;
}

export function getChildLists(statement: Statement): Statement[][] {
  if ("arms" in statement) return statement.arms.map((arm) => arm.body);
  return "body" in statement ? [statement.body] : [];
}

/** The number of statements of each kind in `body`, at any depth. */
export function countStatements(body: Statement[]): Record<Statement["kind"], number> {
  const counts = {
    code: 0,
    branch: 0,
    block: 0,
    loop: 0,
    break: 0,
    continue: 0,
    setState: 0,
    dispatch: 0,
  };
  for (const { position } of collectPositions(body)) counts[getStatement(position)!.kind]++;
  return counts;
}
