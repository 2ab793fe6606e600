// First, so that other styles override the component library's.
import { mount } from "./mount";

import "@mantine/notifications/styles.css";

import { Notifications } from "@mantine/notifications";
import { QueryClientProvider } from "@tanstack/react-query";

import { queryClient } from "./api/queryClient";
import { App } from "./App";

mount(
  <>
    <Notifications position="bottom-right" containerWidth={360} />
    <QueryClientProvider client={queryClient}>
      <App />
    </QueryClientProvider>
  </>,
);
