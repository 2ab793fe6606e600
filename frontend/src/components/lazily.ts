import { lazy, type ComponentType } from "react";

/** A module's component, fetched when it is first shown. */
// oxlint-disable-next-line typescript/no-explicit-any -- React's own `lazy` asks for it
export function lazily<Name extends string, Module extends Record<Name, ComponentType<any>>>(
  name: Name,
  load: () => Promise<Module>,
) {
  return lazy<Module[Name]>(async () => ({ default: (await load())[name] }));
}
