# From the checkout: docker build --file deploy/Dockerfile --tag a11y-studio .
FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/studio
COPY requirements.txt /source/
RUN /opt/studio/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source/
RUN /opt/studio/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
RUN apt-get update \
    && apt-get install --yes --no-install-recommends chromium-headless-shell fonts-dejavu-core fonts-liberation \
        libreoffice-calc libreoffice-impress libreoffice-writer tesseract-ocr \
    && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --user-group --create-home studio \
    && install --directory --owner studio --group studio --mode 0700 /data
COPY --from=build /opt/studio /opt/studio
ENV PATH=/opt/studio/bin:$PATH A11Y_STUDIO_HOME=/data
USER 10001:10001
WORKDIR /home/studio
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["a11y-studio"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8000"]
