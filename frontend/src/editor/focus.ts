export const NAME_FIELD = "selection-name";
export const SURFACE = "plan-surface";

/** Waits a frame, for the inspector of what was just selected to appear. */
export const focusName = () => void requestAnimationFrame(() => document.getElementById(NAME_FIELD)?.focus());

export const focusPlan = () => document.getElementById(SURFACE)?.focus({ preventScroll: true });
