# Playhouse on PostgreSQL and RabbitMQ. Set the variables in a file named .env; docs/cluster.md
# lists them. The passwords go into URLs, so keep to letters and digits: openssl rand -hex 24
name: playhouse

x-node: &node
  build: .
  image: playhouse
  restart: unless-stopped
  depends_on:
    postgres: { condition: service_healthy }
    rabbitmq: { condition: service_healthy }

x-node-settings: &node-settings
  PLAYHOUSE_DATABASE_URL: postgres://playhouse:${POSTGRES_PASSWORD:?set it in .env}@postgres:5432/playhouse
  PLAYHOUSE_AMQP_URL: amqp://playhouse:${RABBITMQ_PASSWORD:?set it in .env}@rabbitmq:5672

services:
  playhouse:
    <<: *node
    # Other nodes reach this one by its host name.
    hostname: playhouse
    environment:
      <<: *node-settings
      PLAYHOUSE_NODE: first
    ports: ["${PUBLISH_ON:-127.0.0.1}:8080:8080"]
    volumes:
      - first-data:/data
      - ${MEDIA:?set it in .env to the folder that holds your media}:/media:ro

  playhouse-second:
    <<: *node
    profiles: [second-node]
    hostname: playhouse-second
    environment:
      <<: *node-settings
      PLAYHOUSE_NODE: second
    ports: ["${PUBLISH_ON:-127.0.0.1}:8081:8080"]
    volumes:
      - second-data:/data
      - ${SECOND_MEDIA:-${MEDIA}}:/media:ro

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: playhouse
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: [postgres-data:/var/lib/postgresql/data]
    healthcheck:
      # Over TCP, because the first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, playhouse]
      interval: 5s
      retries: 20

  rabbitmq:
    image: rabbitmq:4
    restart: unless-stopped
    # RabbitMQ files its data under its host name.
    hostname: rabbitmq
    environment:
      RABBITMQ_DEFAULT_USER: playhouse
      RABBITMQ_DEFAULT_PASS: ${RABBITMQ_PASSWORD:?set it in .env}
    volumes: [rabbitmq-data:/var/lib/rabbitmq]
    healthcheck:
      # Run as root, the check can make a cookie file that the server then cannot read.
      test: [CMD, gosu, rabbitmq, rabbitmq-diagnostics, -q, check_port_connectivity]
      interval: 10s
      timeout: 10s
      retries: 20

volumes:
  first-data:
  second-data:
  postgres-data:
  rabbitmq-data:
