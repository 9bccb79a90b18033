# Values for the Helm chart of Zero to JupyterHub. See docs/jupyterhub.md.
# Replace what is in capitals, and hub.example.org. Until then, nobody can sign in.
hub:
  config:
    JupyterHub:
      authenticator_class: github # the chart's default lets anyone in
    GitHubOAuthenticator:
      client_id: YOUR CLIENT ID
      client_secret: YOUR CLIENT SECRET
      oauth_callback_url: https://hub.example.org/hub/oauth_callback
      allow_all: false
      allow_existing_users: false # so that a name taken off the list cannot sign in again
    Authenticator:
      admin_users: [YOUR GITHUB NAME]
      allowed_users: [A STUDENT'S GITHUB NAME, ANOTHER STUDENT'S GITHUB NAME]
    Spawner:
      http_timeout: 300 # servers start slowly when a whole class arrives together
proxy:
  https:
    enabled: true
    hosts: [hub.example.org]
    letsencrypt:
      contactEmail: YOU@example.org
singleuser:
  image:
    name: YOUR-REGISTRY/regression-kit # built from hub/Dockerfile
    tag: YOUR-TAG
  memory:
    guarantee: 512M
    limit: 2G # each open lesson has a kernel of its own
  cpu:
    guarantee: 0.1
    limit: 1
  storage:
    capacity: 1Gi
  extraEnv:
    OPENBLAS_NUM_THREADS: "1" # or each kernel would start a thread for each core
cull:
  enabled: true
  timeout: 3600
  every: 300
  users: false # removing a user would delete their files
