# Put NEO4J_PASSWORD=... in a file named .env, then run `docker compose up`.
# Edits need a token: `docker compose exec hareg hareg curator add NAME`.
services:
  neo4j:
    image: neo4j:5.26.30-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD, of 8 or more characters, in .env}
      NEO4J_server_memory_heap_max__size: 1g
      NEO4J_server_memory_pagecache_size: 512m
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD", "wget", "--quiet", "--spider", "http://127.0.0.1:7474"]
      interval: 5s
      start_period: 2m
    restart: unless-stopped

  hareg:
    build: .
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD, of 8 or more characters, in .env}
      HAREG_DATA_SOURCE: ${HAREG_DATA_SOURCE:-auto}
    depends_on:
      neo4j:
        condition: service_healthy
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - home:/data
      - cache:/cache
    restart: unless-stopped

volumes:
  graph:
  home:
  cache:
