import { NativeSelect } from "@mantine/core";
import { useEffect, useState } from "react";

import { readStoreys, type Storey } from "./glb";
import { Scene } from "./Scene";

async function fetchStoreys(url: string, signal: AbortSignal) {
  const response = await fetch(url, { signal });
  if (!response.ok) throw new Error(response.statusText);
  return readStoreys(await response.arrayBuffer());
}

/** Shows the GLB export at an address. It needs no editor and no session, and fills a parent that is a grid. */
export function ModelViewer({ url }: { url: string }) {
  const [fetched, setFetched] = useState<{ url: string; storeys?: Storey[]; problem?: string }>();
  const [chosen, setChosen] = useState(0);
  const { storeys, problem } = fetched ?? {};

  useEffect(() => {
    const request = new AbortController();
    fetchStoreys(url, request.signal).then(
      (read) => setFetched({ url, storeys: read }),
      () => request.signal.aborted || setFetched({ url, problem: "The 3D model could not be loaded." }),
    );
    return () => request.abort();
  }, [url]);

  const storey = storeys?.[chosen] ? chosen : 0;
  return (
    <Scene storeys={storeys} storey={storey} isBusy={fetched?.url !== url} problem={problem}>
      {storeys && storeys.length > 1 && (
        <NativeSelect
          size="xs"
          maw={140}
          aria-label="Floor"
          data={storeys.map(({ name }, index) => ({ value: String(index), label: name }))}
          value={storey}
          onChange={(event) => setChosen(Number(event.currentTarget.value))}
        />
      )}
    </Scene>
  );
}
