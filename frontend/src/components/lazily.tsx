import { Affix, Button, Notification } from "@mantine/core";
import { useEffect, useState, type ComponentProps, type ComponentType, type ReactNode } from "react";

/** A module's component, fetched when it is first shown. React's `lazy` would hold each back for 300 ms. */
// oxlint-disable-next-line typescript/no-explicit-any -- any props will do
export function lazily<Name extends string, Module extends Record<Name, ComponentType<any>>>(
  name: Name,
  load: () => Promise<Module>,
  meanwhile?: ReactNode,
) {
  let loaded: Module | undefined;
  const preload = async () => (loaded = await load());

  function Lazy(props: ComponentProps<Module[Name]>) {
    const [module, setModule] = useState(loaded);
    const [hasFailed, setFailed] = useState(false);
    useEffect(() => void preload().then(setModule, () => setFailed(true)), []);
    if (!module) return hasFailed ? <NotLoaded /> : meanwhile;
    const Component: ComponentType<typeof props> = module[name];
    return <Component {...props} />;
  }
  return Object.assign(Lazy, { preload });
}

/** The rest of the page lives on. Only a reload helps after an upgrade, which renames the files. */
function NotLoaded() {
  return (
    <Affix position={{ bottom: 16, right: 16 }} withinPortal={false}>
      <Notification color="red" title="This part could not be loaded" withCloseButton={false}>
        <Button size="xs" variant="default" mt={6} onClick={() => location.reload()}>
          Reload
        </Button>
      </Notification>
    </Affix>
  );
}
