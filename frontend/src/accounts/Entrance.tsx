import { Route, Switch } from "wouter";

import type { Session } from "../api/types";
import { ForgotPage } from "../pages/ForgotPage";
import { JoinPage } from "../pages/JoinPage";
import { ResetPage } from "../pages/ResetPage";
import { SetupPage } from "../pages/SetupPage";
import { SignInPage } from "../pages/SignInPage";

/** The pages on the way in, which someone who is signed in need not fetch. */
export function Entrance({ session }: { session: Session }) {
  if (session.needs_setup) return <SetupPage />;
  return (
    <Switch>
      <Route path="/join">
        <JoinPage isOpen={session.is_sign_up_open} sendsEmail={session.sends_email} />
      </Route>
      <Route path="/forgot">
        <ForgotPage sendsEmail={session.sends_email} />
      </Route>
      <Route path="/reset" component={ResetPage} />
      <Route>
        <SignInPage isSignUpOpen={session.is_sign_up_open} />
      </Route>
    </Switch>
  );
}
