import { UnstyledButton } from "@mantine/core";

import classes from "../panels/Panel.module.css";

interface Props<Value> {
  label: string;
  options: { value: Value; label: string; colour?: string }[];
  /** The values of all that is selected. */
  values: Value[];
  onChoose: (value: Value) => void;
}

/** Every option is in view, so that changing one takes a single click. */
export function Choices<Value extends string>({ label, options, values, onChoose }: Props<Value>) {
  return (
    <fieldset className={classes.choices} aria-label={label}>
      {options.map(({ value, label: name, colour }) => (
        <UnstyledButton
          key={value}
          className={classes.choice}
          aria-pressed={values.length > 0 && values.every((one) => one === value)}
          onClick={() => onChoose(value)}
        >
          {colour && <span className={classes.swatch} style={{ background: colour }} />}
          {name}
        </UnstyledButton>
      ))}
    </fieldset>
  );
}
