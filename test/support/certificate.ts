import { execFileSync } from "node:child_process";
import { join } from "node:path";

/** A self-signed certificate and its key, under the names that Let's Encrypt gives them. */
export function signCertificate(folder, host) {
  const [certificate, key] = ["fullchain.pem", "privkey.pem"].map((name) => join(folder, name));
  const selfSigned = ["req", "-x509", "-newkey", "rsa:2048", "-nodes", "-subj", `/CN=${host}`];
  execFileSync("openssl", [...selfSigned, "-out", certificate, "-keyout", key], { stdio: "ignore" });
  return { certificate, key };
}
