// First, so that other styles override the component library's.
import { mount } from "../mount";

import { SharePage } from "./SharePage";

mount(<SharePage url={`/api/shared/${location.pathname.split("/")[2]}/`} />);
