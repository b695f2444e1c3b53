# From the repository's root: docker build -f docker/Dockerfile -t hookyard .
FROM node:22-alpine AS build
WORKDIR /hookyard
COPY . .
RUN node scripts/setup.js
# The lockfile's versions again, without the tools of the build.
RUN npm ci --omit=dev --ignore-scripts
# TypeScript stays behind as an optional peer, which nothing loads.
RUN rm -rf node_modules/typescript libs/testing node_modules/@hookyard/testing apps/*/src libs/*/src apps/*/.turbo libs/*/.turbo \
 && find apps libs node_modules -type f \( -name '*.map' -o -name '*.d.ts' \) -delete

FROM node:22-alpine
WORKDIR /hookyard
COPY --from=build /hookyard/node_modules node_modules
COPY --from=build /hookyard/libs libs
COPY --from=build /hookyard/apps apps
COPY package.json LICENSE ./
RUN ln -s /hookyard/apps/cli/bin/hookyard.cjs /usr/local/bin/hookyard
ENV NODE_ENV=production HOOKYARD_HOST=0.0.0.0 HOOKYARD_PORT=8080
# The image's user "node". Kubernetes can check only a number for runAsNonRoot.
USER 1000:1000
EXPOSE 8080
HEALTHCHECK --interval=5s --timeout=5s --start-period=60s \
  CMD wget -q -Y off -O /dev/null "http://127.0.0.1:$HOOKYARD_PORT/readyz"
ENTRYPOINT ["hookyard"]
CMD ["serve"]
