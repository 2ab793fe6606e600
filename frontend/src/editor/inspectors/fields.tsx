import { TextInput, type TextInputProps } from "@mantine/core";
import { useWindowEvent } from "@mantine/hooks";
import { useState, type KeyboardEvent } from "react";

import { MAX_TEXT } from "../../plan/document";
import { readArea, readLength } from "../amounts";
import { useFigures, useUnits } from "../figures";
import { focusPlan } from "../focus";
import { useFloor } from "../store";

interface Props extends Omit<TextInputProps, "value" | "onChange"> {
  value: string;
  /** May give an error to show. */
  onCommit: (text: string) => string | void;
}

/** Commits on Enter, and on leaving it after a change. Escape puts the value back. */
export function Field({ value, onCommit, ...props }: Props) {
  const [typed, setTyped] = useState<string>();
  const [error, setError] = useState<string>();

  function reset() {
    setTyped(undefined);
    setError(undefined);
  }

  function commit() {
    // Text that ends as it began is no change: it would round the figure, or pass a guess as measured.
    const problem = typed === undefined || typed === value ? undefined : onCommit(typed);
    if (problem) setError(problem);
    else reset();
  }

  // A reload or a closed tab leaves the field without a blur.
  useWindowEvent("pagehide", commit);

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>) {
    if (event.nativeEvent.isComposing) return;
    if (event.key === "Enter") commit();
    if (event.key === "Escape") reset();
    // Once the text is settled, so that undo and the tools' keys work again.
    if (event.key === "Enter" || event.key === "Escape") {
      const input = event.currentTarget;
      requestAnimationFrame(() => document.activeElement === input && input.ariaInvalid !== "true" && focusPlan());
    }
  }

  return (
    <TextInput
      size="xs"
      autoComplete="off"
      maxLength={MAX_TEXT}
      value={typed ?? value}
      error={error}
      onChange={(event) => setTyped(event.currentTarget.value)}
      onFocus={(event) => event.currentTarget.select()}
      onBlur={commit}
      onKeyDown={onKeyDown}
      {...props}
    />
  );
}

interface AmountProps extends Omit<Props, "value" | "onCommit"> {
  /** In floor units, as is what `onCommit` gets. */
  amount: number | undefined;
  onCommit: (amount: number) => string | void;
}

/** `most` is in metres. */
export function LengthField({
  amount,
  onCommit,
  small,
  most,
  isInferred,
  ...props
}: AmountProps & { small?: boolean; most?: number; isInferred?: boolean }) {
  const [figures, units, { scale }] = [useFigures(isInferred), useUnits(), useFloor()];
  const commit = (text: string) => {
    const metres = readLength(text, units, { small, most });
    return typeof metres === "string" ? metres : onCommit(metres / scale.metres_per_unit);
  };
  const value = amount === undefined ? "" : (small ? figures.thickness : figures.length)(amount);
  return <Field value={value} onCommit={commit} {...props} />;
}

/** `onCommit` gets square metres. */
export function AreaField({ onCommit, ...props }: Omit<Props, "onCommit"> & Pick<AmountProps, "onCommit">) {
  const units = useUnits();
  const commit = (text: string) => {
    const area = readArea(text, units);
    return typeof area === "string" ? area : onCommit(area);
  };
  return <Field onCommit={commit} {...props} />;
}
