# Debian, because ONNX Runtime and DuckDB are built for glibc.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
# No package needs its install script, and Prisma's would download an engine.
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/schema.graphql ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/dist dist
COPY --from=build /app/migrations migrations
COPY --from=build /app/structures structures
RUN ln -s /app/dist/cli/main.js /usr/local/bin/telerisk && install -d -o node -g node -m 700 /var/lib/telerisk

# The image has no Postgres: give it DATABASE_URL.
ENV NODE_ENV=production TELERISK_HOME=/var/lib/telerisk TELERISK_LOG_LEVEL=info
USER node
WORKDIR /var/lib/telerisk
EXPOSE 4000
HEALTHCHECK --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:4000/readyz').then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["telerisk"]
CMD ["serve", "--host", "0.0.0.0", "--no-worker"]
