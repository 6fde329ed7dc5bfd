// Serves the playground, on the port in `PORT` or else on 8000.

import { fileURLToPath } from "node:url";

import { serve } from "./serve.js";

const { address } = await serve(fileURLToPath(new URL("../site", import.meta.url)), Number(process.env.PORT ?? 8000));
console.log(`The playground is at ${address}`);
