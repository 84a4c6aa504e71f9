# From the repository's top: docker build -f packaging/Dockerfile -t turnout .
FROM golang:1.27 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /turnout . && mkdir /data

# The image has no PostgreSQL, so it needs TURNOUT_DATABASE_URL.
FROM gcr.io/distroless/static-debian12:nonroot
COPY --from=build /turnout /usr/local/bin/turnout
# The folder holds only the key to the passwords of syncs.
COPY --from=build --chown=nonroot:nonroot /data /data
ENV TURNOUT_LISTEN=0.0.0.0:8080 TURNOUT_DATA=/data
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["turnout"]
CMD ["serve"]
