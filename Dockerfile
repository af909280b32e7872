FROM node:24-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm pack
# On this Node, SQLite's binary comes inside its package, so nothing is compiled.
RUN npm install --global --ignore-scripts --prefix /opt/sayso ./sayso-*.tgz

FROM node:24-bookworm-slim
COPY --from=build /opt/sayso /opt/sayso
# A new named volume takes its owner from this folder.
RUN install --directory --owner node --group node --mode 700 /data
ENV PATH=/opt/sayso/bin:$PATH NODE_ENV=production SAYSO_HOST=0.0.0.0 SAYSO_PORT=8787 SAYSO_DATA_DIR=/data
USER 1000:1000
VOLUME /data
EXPOSE 8787
HEALTHCHECK --interval=30s --timeout=5s --start-period=20s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.SAYSO_PORT}/readyz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
ENTRYPOINT ["sayso"]
CMD ["serve"]
