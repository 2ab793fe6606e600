import { useDebouncedCallback, useLocalStorage, useSetState } from "@mantine/hooks";
import { useRef, useState } from "react";

import type { ExportKind, Project } from "../api/types";
import { useUnits } from "../editor/figures";
import { useSaveAddress, useSaveBranding, type Branding, type BrandingChanges, type Choices } from "./api";

const SAVING = { delay: 400, flushOnUnmount: true };

/** What the dialog asks for. The address is saved with the project, the look with the account, and the rest not. */
export function useOrder(project: Project, saved: Branding) {
  const units = useUnits();
  const [kind, setKind] = useLocalStorage<ExportKind>({
    key: "floorsmith export format",
    defaultValue: "png",
    getInitialValueInEffect: false,
  });
  const [choices, choose] = useSetState<Choices>({
    units: saved.shows_both_units ? "both" : units,
    furniture: true,
    labels: true,
    pixels: 2048,
  });

  const [branding, setBranding] = useSetState(saved);
  const unsaved = useRef<BrandingChanges>({});
  const { mutate: saveBranding } = useSaveBranding();
  const saveBrandingSoon = useDebouncedCallback(() => {
    saveBranding(unsaved.current);
    unsaved.current = {};
  }, SAVING);

  const [address, setAddress] = useState(project.address ?? "");
  const saveAddressSoon = useDebouncedCallback(useSaveAddress(project.id).mutate, SAVING);

  const { theme, paper, colour, contact, disclaimer } = branding;
  return {
    id: project.id,
    kind,
    setKind,
    choices: { ...choices, theme, paper, colour, contact, disclaimer, address: address.trim() || project.name },
    choose,
    address,
    changeAddress(text: string) {
      setAddress(text);
      saveAddressSoon(text);
    },
    changeBranding(changes: BrandingChanges) {
      setBranding(changes);
      Object.assign(unsaved.current, changes);
      saveBrandingSoon();
    },
  };
}

export type OrderForm = ReturnType<typeof useOrder>;
