// The baseline packages that ship no types.
declare module "dominators";
declare module "strongly-connected-components";
declare module "toposort";
