// Runs the driver's WebAssembly build, and prints its output.
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const place = instance.exports.run();
process.stdout.write(new Uint8Array(instance.exports.memory.buffer, Number(place & 0xffffffffn), Number(place >> 32n)));
