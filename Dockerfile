# The full image has the compiler that SQLite needs when no prebuilt binary is in reach.
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
RUN npm ci
# The local model, by the server's own download: pinned, and checked by hash. `--build-arg HF_ENDPOINT=…` names a mirror.
ARG HF_ENDPOINT
ENV FLOORWALKER_MODELS=/models
RUN node --input-type=module -e ' \
  import { runnerImport } from "vite"; \
  const { fetchModel, findModelFolder } = (await runnerImport("./server/embeddings/model.ts")).module; \
  await fetchModel(findModelFolder(process.env), { endpoint: process.env.HF_ENDPOINT || undefined });'
# The steps above need the development packages, so they are pruned last.
RUN npm prune --omit=dev --ignore-scripts

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/demo demo
COPY --from=build --chown=node:node /models /models
ENV FLOORWALKER_MODELS=/models
RUN ln -s /app/dist/server/cli.js /usr/local/bin/floorwalker && install -d -o node -g node /store

# The store's folder: floorwalker.yaml, the databases and the secret.
VOLUME /store
WORKDIR /store
USER node
EXPOSE 8787
HEALTHCHECK CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT || 8787}/healthz`).then((r) => process.exit(r.ok ? 0 : 1))"]
ENTRYPOINT ["floorwalker"]
CMD ["serve", "--host", "0.0.0.0"]
