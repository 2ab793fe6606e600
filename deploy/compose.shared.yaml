# Added to compose.yaml, this opens the services to workers on other machines, at one private address.
# Their traffic is not encrypted: use a VPN, or a network that only your servers are on.
x-shared: &shared
  networks: [services, private]

services:
  postgres:
    <<: *shared
    ports: ["${PRIVATE_ADDRESS:?is the address of this machine in a private network}:5432:5432"]
  redis:
    <<: *shared
    ports: ["${PRIVATE_ADDRESS}:6379:6379"]
  storage:
    <<: *shared
    ports: ["${PRIVATE_ADDRESS}:8333:8333"]

networks:
  private:
