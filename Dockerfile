FROM python:3.11-slim

WORKDIR /source
COPY requirements.txt ./
RUN pip install --no-cache-dir --requirement requirements.txt
COPY . .
RUN pip install --no-cache-dir --no-deps .

# The marker makes the bot refuse a database that is on no volume. A VOLUME line would defeat that, with a
# nameless volume that the next container doesn't get. 32767 is the user that Dokku gives its storage to.
RUN touch /etc/spit-and-spite-image && install -d -o 32767 -g 32767 -m 700 /data
USER 32767:32767
WORKDIR /data

HEALTHCHECK --interval=60s --timeout=30s --start-period=120s CMD ["spit-and-spite", "status"]
CMD ["spit-and-spite"]
