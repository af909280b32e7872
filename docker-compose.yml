# docker compose up -d                    Sayso at http://localhost:8787
# docker compose --profile https up -d    The same behind Caddy, at SAYSO_PUBLIC_URL
name: sayso

services:
  sayso:
    build: .
    restart: unless-stopped
    environment:
      SAYSO_PUBLIC_URL: ${SAYSO_PUBLIC_URL:-http://localhost:8787}
      SAYSO_TRUSTED_PROXIES: ${SAYSO_TRUSTED_PROXIES:-}
      SAYSO_METRICS_TOKEN: ${SAYSO_METRICS_TOKEN:-}
      OTEL_EXPORTER_OTLP_ENDPOINT: ${OTEL_EXPORTER_OTLP_ENDPOINT:-}
      OTEL_EXPORTER_OTLP_HEADERS: ${OTEL_EXPORTER_OTLP_HEADERS:-}
      SAYSO_OTEL_ARGUMENTS: ${SAYSO_OTEL_ARGUMENTS:-}
      SAYSO_LOG_LEVEL: ${SAYSO_LOG_LEVEL:-info}
    ports:
      - 127.0.0.1:8787:8787
    volumes:
      # Not a bind mount: SQLite can be damaged on the folders that Docker Desktop shares with its virtual machine.
      - data:/data
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:8787/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
      interval: 10s
      timeout: 5s
      start_period: 20s
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  caddy:
    profiles: [https]
    image: caddy:2
    restart: unless-stopped
    environment:
      SAYSO_PUBLIC_URL: ${SAYSO_PUBLIC_URL:-https://localhost}
      SAYSO_UPSTREAM: sayso:8787
    ports:
      - 80:80
      - 443:443
      - 443:443/udp
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    depends_on:
      sayso:
        condition: service_healthy

volumes:
  data:
  certificates:
