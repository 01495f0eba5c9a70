import "@fontsource-variable/inter/wght.css";
import { createRoot } from "react-dom/client";
import { App } from "./app/app";
import { startRouting } from "./storage/address";
import { startAutosave } from "./storage/autosave";
import { watchDisk } from "./storage/disk";
import { keepOffline } from "./storage/updates";
import "./ui/tokens.css";
import "./ui/base.css";
import "./ui/controls.css";
import "./ui/library.css";
import "./forms/forms.css";
import "./forms/conditions.css";

startAutosave();
watchDisk();
keepOffline();
void startRouting().then(() => createRoot(document.getElementById("root") ?? document.body).render(<App />));
