import { render } from "preact";
import { App } from "./app.js";
import { followAddress } from "./router.js";

followAddress();
render(<App />, document.getElementById("console")!);
