// The interactive API pages. Swagger's validator badge would come from another site.
SwaggerUIBundle({ url: "/openapi.json", dom_id: "#docs", deepLinking: true, validatorUrl: null });
