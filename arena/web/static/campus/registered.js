// Tells the course system whose frame or window this is that the registration is over.

(window.opener ?? window.parent).postMessage({ subject: "org.imsglobal.lti.close" }, "*");
