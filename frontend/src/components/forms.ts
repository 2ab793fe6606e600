import type { SubmitEvent } from "react";

import { ApiError } from "../api/client";

/** An `onSubmit` that hands over the form's fields by name. */
export function submitting<Fields>(submit: (fields: Fields, form: HTMLFormElement) => void) {
  return (event: SubmitEvent<HTMLFormElement>) => {
    event.preventDefault();
    submit(Object.fromEntries(new FormData(event.currentTarget)) as Fields, event.currentTarget);
  };
}

export const invalidFields = (error: Error | null) => (error instanceof ApiError ? error.invalid : {});
