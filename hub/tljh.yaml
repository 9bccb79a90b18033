# The Littlest JupyterHub: /opt/tljh/config/config.yaml. See docs/jupyterhub.md.
# Replace what is in capitals, and hub.example.org. Until then, nobody can sign in.
auth:
  type: oauthenticator.github.GitHubOAuthenticator
  GitHubOAuthenticator:
    client_id: YOUR CLIENT ID
    client_secret: YOUR CLIENT SECRET
    oauth_callback_url: https://hub.example.org/hub/oauth_callback
    allow_all: false
    allow_existing_users: false # so that a name taken off the list cannot sign in again
  # The Littlest JupyterHub passes on the settings of any class from here.
  Spawner:
    http_timeout: 300 # servers start slowly when a whole class arrives together
    environment:
      OPENBLAS_NUM_THREADS: "1" # or each kernel would start a thread for each core
users:
  admin: [YOUR GITHUB NAME] # an admin has sudo on this machine
  allowed: [A STUDENT'S GITHUB NAME, ANOTHER STUDENT'S GITHUB NAME]
https:
  enabled: true
  letsencrypt:
    email: YOU@example.org
    domains: [hub.example.org]
limits:
  memory: 2G # each open lesson has a kernel of its own
  cpu: 1
services:
  cull:
    enabled: true
    timeout: 3600 # the default of 600 would stop a server while its student listens to you
    every: 300
    users: false
