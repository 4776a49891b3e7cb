// Load over plain sockets, which costs far less than the server's side of each request.
import { once } from "node:events";
import { connect } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

const TICK_MS = 5;

/** `next` gives a token and a body. With no `perSecond`, each connection asks again as soon as it is answered. */
export async function generate(url, { connections, seconds, perSecond, next }) {
  const { hostname, port, host } = new URL(url);
  const tally = { served: 0, shed: 0, failed: 0, unsent: 0, waits: [] };
  const [sockets, idle] = [[], []];
  let ends = Infinity;

  function send(socket) {
    const [token, body] = next();
    socket.sentAt = performance.now();
    socket.write(
      `POST /graphql HTTP/1.1\r\nhost: ${host}\r\nauthorization: Bearer ${token}\r\n` +
        `content-type: application/json\r\ncontent-length: ${body.length}\r\n\r\n${body}`,
    );
  }

  function note(socket, response) {
    if (response.includes('"OVERLOADED"')) tally.shed++;
    else if (!response.startsWith("HTTP/1.1 200") || response.includes('"errors"')) {
      tally.failed++;
      tally.firstFailure ??= response;
    } else if (tally.served++ % 10 === 0) tally.waits.push(performance.now() - socket.sentAt);
    if (perSecond || performance.now() > ends) idle.push(socket);
    else send(socket);
  }

  while (sockets.length < connections) {
    const socket = connect({ host: hostname, port, noDelay: true }).setEncoding("latin1");
    let received = "";
    socket.on("data", (text) => {
      received += text;
      const bodyAt = received.indexOf("\r\n\r\n") + 4;
      if (bodyAt < 4 || received.length < bodyAt + Number(/content-length: (\d+)/i.exec(received)[1])) return;
      note(socket, received);
      received = "";
    });
    await once(socket, "connect");
    sockets.push(socket);
  }

  const started = performance.now();
  ends = started + 1000 * seconds;
  if (perSecond) idle.push(...sockets);
  else sockets.forEach(send);
  for (let offered = 0; performance.now() < ends; await sleep(TICK_MS)) {
    for (; offered < ((perSecond ?? 0) * (performance.now() - started)) / 1000; offered++) {
      if (idle.length > 0) send(idle.shift());
      else tally.unsent++;
    }
  }
  while (idle.length < connections && performance.now() < ends + 60_000) await sleep(TICK_MS);
  tally.failed += connections - idle.length;
  for (const socket of sockets) socket.destroy();

  const { waits, ...counts } = tally;
  waits.sort((a, b) => a - b);
  const [medianMs, p99Ms] = [0.5, 0.99].map((share) => Math.round(waits[Math.floor(share * waits.length)]));
  return {
    ...counts,
    servedPerSecond: Math.round((1000 * counts.served) / (performance.now() - started)),
    medianMs,
    p99Ms,
  };
}
