// A person on matrix-js-sdk. Reads one {call, args} a line, and answers each with {result} or {error}.

import { Console } from "node:console";
import { createInterface } from "node:readline";

// Before the sdk loads: it logs to the console, and stdout is for answers.
globalThis.console = new Console(process.stderr);
const { ClientEvent, SyncState, createClient } = await import("matrix-js-sdk");
const { OnlySignedDevicesIsolationMode } = await import("matrix-js-sdk/lib/crypto-api/index.js");

const ENCRYPTION = { type: "m.room.encryption", state_key: "", content: { algorithm: "m.megolm.v1.aes-sha2" } };
const events = new Map();
let client;

async function described(event) {
  await client.decryptEventIfNeeded(event);
  const relation = event.getWireContent()["m.relates_to"];
  const push = client.getPushActionsForEvent(event, true);
  return {
    event_id: event.getId(),
    sender: event.getSender(),
    content: { ...event.getContent(), ...(relation && { "m.relates_to": relation }) },
    encrypted: event.isEncrypted(),
    unreadable: event.decryptionFailureReason,
    notifies: Boolean(push?.notify),
    rings: Boolean(push?.tweaks?.sound),
    highlighted: Boolean(push?.tweaks?.highlight),
  };
}

const calls = {
  async start(baseUrl, userId, password, name) {
    const identifier = { type: "m.id.user", user: userId };
    const login = await createClient({ baseUrl }).loginRequest({ type: "m.login.password", identifier, password });
    client = createClient({ baseUrl, userId, accessToken: login.access_token, deviceId: login.device_id });
    await client.setDisplayName(name);
    await client.initRustCrypto({ useIndexedDB: false });
    const crypto = client.getCrypto();
    crypto.setDeviceIsolationMode(new OnlySignedDevicesIsolationMode());
    client.on(ClientEvent.Event, (event) => events.set(event.getId(), event));
    const synced = new Promise((resolve) => {
      client.on(ClientEvent.Sync, (state) => state === SyncState.Syncing && resolve());
    });
    await client.startClient({ threadSupport: true });
    await synced;
    await crypto.bootstrapCrossSigning({ authUploadDeviceSigningKeys: (upload) => upload(null) });
  },

  async isSigned() {
    const status = await client.getCrypto().getDeviceVerificationStatus(client.getUserId(), client.getDeviceId());
    return Boolean(status?.signedByOwner);
  },

  async createRoom(invite) {
    return (await client.createRoom({ name: "Taverna", invite, initial_state: [ENCRYPTION] })).room_id;
  },

  async invite(room, user) {
    await client.invite(room, user);
  },

  async join(room) {
    await client.joinRoom(room);
  },

  invitations() {
    return client.getRooms().flatMap((room) => (room.getMyMembership() === "invite" ? [room.roomId] : []));
  },

  members(room) {
    return (client.getRoom(room)?.getJoinedMembers() ?? []).map((member) => member.userId);
  },

  async send(room, thread, content) {
    return (await client.sendMessage(room, thread, content)).event_id;
  },

  messages(room) {
    const isMessage = (event) => ["m.room.message", "m.room.encrypted"].includes(event.getWireType());
    return Promise.all([...events.values()].filter((e) => e.getRoomId() === room && isMessage(e)).map(described));
  },
};

const lines = createInterface({ input: process.stdin });
lines.on("close", () => process.exit());
lines.on("line", async (line) => {
  const { call, args } = JSON.parse(line);
  let answer;
  try {
    answer = { result: (await calls[call](...args)) ?? null };
  } catch (error) {
    answer = { error: error.stack ?? String(error) };
  }
  process.stdout.write(`${JSON.stringify(answer)}\n`);
});
