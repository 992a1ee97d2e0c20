// npm's oidc-provider on loopback. Usage: node oidc_provider.mjs PORT SECRET REDIRECT_URI
// Each start has a new key. Any login and password work, and the login decides the claims.

import { generateKeyPairSync, randomUUID } from "node:crypto";
import { createServer } from "node:http";
import Provider from "oidc-provider";

const [port, secret, redirect] = process.argv.slice(2);
const { privateKey } = generateKeyPairSync("ec", { namedCurve: "P-256" });
const server = createServer().listen(Number(port), "127.0.0.1", () => {
  const issuer = `http://localhost:${server.address().port}`;
  const provider = new Provider(issuer, {
    clients: [{ client_id: "arena", client_secret: secret, redirect_uris: [redirect], id_token_signed_response_alg: "ES256" }],
    jwks: { keys: [{ ...privateKey.export({ format: "jwk" }), kid: randomUUID() }] },
    pkce: { required: () => true },
    // By default it gives these from userinfo alone.
    claims: { openid: ["sub"], email: ["email", "email_verified"], registry: ["number"] },
    findAccount: (_, sub) => ({
      accountId: sub,
      claims: () => ({ sub, email: `${sub.split(".")[0]}@x.example`, email_verified: !sub.endsWith(".unverified"), number: sub.match(/\d+/)?.[0] }),
    }),
  });
  // Its own pages would load a font from the internet.
  provider.use(async (context, next) => {
    await next();
    if (typeof context.body === "string") context.body = context.body.replace(/@import url\(.*?\);/, "").replace("<head>", '<head><link rel="icon" href="data:,">');
  });
  server.on("request", provider.callback());
  console.log(`Ready ${issuer}`);
});
process.stdin.on("end", () => process.exit()).resume();
