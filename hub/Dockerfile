# A student's server for Zero to JupyterHub. See docs/jupyterhub.md.
FROM python:3.11-slim

# nbgitpuller runs git, and tini clears away the processes of ended kernels.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends git tini \
    && rm -rf /var/lib/apt/lists/*

# The version of jupyterhub must suit the hub's: chart 4 runs JupyterHub 5.
COPY binder/requirements.txt /tmp/
RUN pip install --no-cache-dir -r /tmp/requirements.txt "jupyterhub==5.*" "nbgitpuller==1.*"
COPY . /tmp/kit
RUN pip install --no-cache-dir --no-deps /tmp/kit
# JupyterLab's default settings. Not in the home folder, which the student's own disk covers.
COPY regression_kit/course/config /etc/jupyter

# The user and the home folder that the chart expects.
RUN useradd --create-home --uid 1000 --shell /bin/bash jovyan
USER 1000
WORKDIR /home/jovyan
ENTRYPOINT ["tini", "--"]
CMD ["jupyterhub-singleuser"]
