services:
  bot:
    build: .
    env_file: .env
    init: true
    restart: unless-stopped
    volumes:
      - data:/data
    logging:
      driver: local

volumes:
  data:
    # A fixed name, since the default follows this folder's, and renaming that would start an empty club.
    name: spit-and-spite
